// vkd3d 2.1 silently miscompiles two ordinary constructs. Both can be seen in its listing of the intermediate
// code, whose operands have types, so such a shader is refused with advice on what to write instead.
#pragma once

#include <string>

namespace burnish::gpu::hlsl {

/// Records the listing of what this thread compiles while it lives.
class MiscompileGuard {
public:
    MiscompileGuard();
    MiscompileGuard(const MiscompileGuard&) = delete;
    MiscompileGuard& operator=(const MiscompileGuard&) = delete;
    ~MiscompileGuard();

    /// Throws if the shader has either fault.
    void check() const;

private:
    std::string listing_;
};

}  // namespace burnish::gpu::hlsl
