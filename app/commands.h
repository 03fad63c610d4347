// The commands of the burnish program, a file each.
#pragma once

#include "common/command_line.h"

namespace burnish::app {

Command render_command();
Command view_command();
Command batch_command();
Command pipeline_command();
Command import_worker_command();
Command bench_command();
Command bake_command();
Command info_command();

}  // namespace burnish::app
