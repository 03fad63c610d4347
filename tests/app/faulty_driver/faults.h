// What the layer in layer.cpp makes of a healthy driver.
#pragma once

#include <cstdint>

namespace burnish::faults {

/// A picture of one of these widths sets off a fault, once one of its images is made.
inline constexpr std::uint32_t crash_width = 41;
inline constexpr std::uint32_t hang_width = 43;  ///< Work is accepted, and never done.
inline constexpr std::uint32_t loss_width = 47;

/// The device has no larger block of memory.
inline constexpr std::uint64_t largest_allocation = std::uint64_t{128} << 20;

}  // namespace burnish::faults
