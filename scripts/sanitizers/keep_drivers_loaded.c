// Vulkan unloads its drivers and layers with their last instance. What their globals held would then look leaked, from
// code that no longer has a name to suppress it by. This takes the place of the C library's function.
int dlclose(void* library) {
    (void)library;
    return 0;
}
