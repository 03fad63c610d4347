#include "commands.h"

int main(int argc, char** argv) {
    namespace app = burnish::app;
    const app::Program program{"burnish",
                               "A physically based renderer on Direct3D 12.",
                               {
                                   app::render_command(),
                                   app::view_command(),
                                   app::batch_command(),
                                   app::pipeline_command(),
                                   app::import_worker_command(),
                                   app::bench_command(),
                                   app::bake_command(),
                                   app::info_command(),
                               },
                               "still, but realtime for view and bench"};
    return app::run_program(program, argc, argv);
}
