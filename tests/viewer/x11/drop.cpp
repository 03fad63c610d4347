// The source's side of XDND, the protocol of dragging and dropping, which xdotool does not speak.
#include <array>
#include <memory>
#include <stdexcept>

#include "viewer/x11/desktop.h"
// After the others, since it defines common words.
#include <X11/Xlib.h>

namespace burnish::test {

void Desktop::drop(const std::string& title, const std::string& file) const {
    const ::Window target = std::stoul(run("xdotool search --name '" + title + "'"));
    const std::unique_ptr<Display, int (*)(Display*)> owner(XOpenDisplay((":" + display_).c_str()), XCloseDisplay);
    Display* display = owner.get();
    if (display == nullptr) throw std::runtime_error("cannot reach Xvfb");
    const auto atom = [&](const char* name) { return XInternAtom(display, name, False); };
    const ::Window source = XCreateSimpleWindow(display, DefaultRootWindow(display), 0, 0, 1, 1, 0, 0, 0);
    XSetSelectionOwner(display, atom("XdndSelection"), source, CurrentTime);
    const auto send = [&](const char* type, std::array<unsigned long, 4> words) {
        XEvent event{.xclient = {.type = ClientMessage, .window = target, .message_type = atom(type), .format = 32}};
        event.xclient.data.l[0] = static_cast<long>(source);
        for (std::size_t i = 0; i < words.size(); ++i) event.xclient.data.l[i + 1] = static_cast<long>(words[i]);
        XSendEvent(display, target, False, NoEventMask, &event);
    };
    constexpr unsigned long version = 5UL << 24;
    send("XdndEnter", {version, atom("text/uri-list")});
    send("XdndPosition", {0, 0, CurrentTime, atom("XdndActionCopy")});
    send("XdndDrop", {0, CurrentTime});

    XEvent event{};
    if (!eventually([&] { return XCheckTypedEvent(display, SelectionRequest, &event) != 0; }))
        throw std::runtime_error("the window did not take the drop");
    const XSelectionRequestEvent request = event.xselectionrequest;
    const std::string list = "file://" + (folder / file).string() + "\r\n";
    XChangeProperty(display, request.requestor, request.property, request.target, 8, PropModeReplace,
                    reinterpret_cast<const unsigned char*>(list.data()), static_cast<int>(list.size()));
    event.xselection = {
        SelectionNotify,  0,           True, display, request.requestor, request.selection, request.target,
        request.property, request.time};
    XSendEvent(display, request.requestor, False, NoEventMask, &event);
    // The window answers this one, which must still be there.
    eventually([&] {
        return XCheckTypedEvent(display, ClientMessage, &event) != 0 &&
               event.xclient.message_type == atom("XdndFinished");
    });
}

}  // namespace burnish::test
