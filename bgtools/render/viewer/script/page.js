/** The viewer as a page of its own, with its address in the browser's. */

import { Viewer } from "./app.js";
import { embedded } from "./embedded.js";

const { root, data: report } = embedded();

const viewer = new Viewer(root, report, {
  read: () => location.hash,
  write(address, replace) {
    try {
      if (!replace) history.replaceState({ scrolled: scrollY }, "");
      history[replace ? "replaceState" : "pushState"](null, "", `#${address}`);
    } catch {
      // Safari refuses past a hundred entries in ten seconds, as do some previews. The move is still shown.
    }
  },
  link: () => location.href,
  arrived(view) {
    document.title = view.title;
    scrollTo(0, history.state?.scrolled ?? 0);
    view.reveal?.();
  },
});

addEventListener("hashchange", () => void viewer.show());
addEventListener("keydown", (event) => viewer.onKey(event));
addEventListener("beforeprint", () => viewer.view?.beforePrint?.());
void viewer.show();
