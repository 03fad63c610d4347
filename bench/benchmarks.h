// The commands of burnish_bench, a file each.
#pragma once

#include "common/command_line.h"

namespace burnish::app {

Command fidelity_command();
Command light_command();
Command motion_command();
Command speed_command();
Command views_command();
Command features_command();
Command scaling_command();
Command agreement_command();

}  // namespace burnish::app
