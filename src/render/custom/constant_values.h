// Works out the default of a shader's parameter.
#pragma once

#include <optional>

#include "gpu/hlsl/tokens.h"

namespace burnish::render {

/// The components of an expression of numbers, `true`, `false`, constructors, braces and + - * /. Nothing for any
/// other.
std::optional<std::vector<float>> constant_values(gpu::hlsl::Tokens expression);

}  // namespace burnish::render
