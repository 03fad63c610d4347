#include "benchmarks.h"

int main(int argc, char** argv) {
    namespace app = burnish::app;
    const app::Program program{"burnish_bench",
                               "Measures Burnish against other renderers.",
                               {
                                   app::fidelity_command(),
                                   app::light_command(),
                                   app::motion_command(),
                                   app::speed_command(),
                                   app::views_command(),
                                   app::features_command(),
                                   app::scaling_command(),
                                   app::agreement_command(),
                               }};
    return app::run_program(program, argc, argv);
}
