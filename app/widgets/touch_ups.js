// Bokeh's tabs are plain boxes that take only a click.
function touchUpTabs(strip) {
  const tabs = () => [...strip.children];
  function describe() {
    for (const tab of tabs()) {
      const active = tab.classList.contains("bk-active");
      Object.assign(tab, { role: "tab", ariaSelected: String(active), tabIndex: active ? 0 : -1 });
    }
  }
  Object.assign(strip, { role: "tablist", ariaLabel: "Views" });
  strip.getRootNode().prepend(strip.parentNode); // Bokeh puts them after their content, where Tab comes last
  new MutationObserver(describe).observe(strip, { subtree: true, childList: true, attributeFilter: ["class"] });
  describe();
  strip.addEventListener("keydown", (event) => {
    const here = tabs().indexOf(event.target);
    const next = { ArrowRight: here + 1, ArrowLeft: here - 1, Home: 0, End: -1 }[event.key];
    if (next === undefined) return;
    event.preventDefault();
    const tab = tabs().at(next % tabs().length);
    tab.focus();
    tab.click();
  });
}

// A download listens on the link inside its button, which Enter and Space never reach.
function passClickToLink(event) {
  const [target] = event.composedPath();
  if (target.matches("button") && target.getRootNode().host?.matches(".download")) target.querySelector("a").click();
}

// A browser's dialog picks either files or a folder, and FileDropper has no setting for the second.
function offerFolder(event) {
  const host = event.composedPath().find((node) => node.matches?.(".drop.folder"));
  if (host) host.shadowRoot.querySelector("input[type=file]").webkitdirectory = true;
}

// FilePond takes about a second over each file, for show. A folder would take minutes.
function sendAtOnce({ detail }) {
  detail.pond.setOptions({ allowMinimumUploadDuration: false, itemInsertInterval: 0 });
}

// The page lists the files itself: FilePond's list would outlive them, and forgets their folders.
function forgetSent({ detail }) {
  if (!detail.error) detail.pond.removeFile(detail.file.id);
}

// Bokeh lays the whole page out again for each part that shows or hides. Once a frame is enough.
function layOutOnce(view) {
  const layOut = view.invalidate_layout.bind(view);
  let isDue = false;
  view.invalidate_layout = () => {
    if (isDue) return;
    isDue = true;
    requestAnimationFrame(() => {
      isDue = false;
      layOut();
    });
  };
}

function findIn(root, selector) {
  const inner = [...root.querySelectorAll("*")].map((node) => node.shadowRoot).filter(Boolean);
  return root.querySelector(selector) ?? inner.map((shadow) => findIn(shadow, selector)).find(Boolean);
}

export function render({ model, view }) {
  let done;
  function start() {
    let pageView = view;
    while (pageView && !pageView.el.matches(".page")) pageView = pageView.parent;
    const page = pageView?.el;
    const strip = page && findIn(page.shadowRoot, ".bk-tab")?.parentNode;
    if (!strip) return done || setTimeout(start, 50);
    page.dataset.lmSuppressShortcuts = "true"; // or Jupyter takes what is typed in a box for its own commands
    touchUpTabs(strip);
    layOutOnce(pageView);
    page.addEventListener("click", passClickToLink);
    page.addEventListener("click", offerFolder, { capture: true });
    page.addEventListener("FilePond:initfile", sendAtOnce);
    page.addEventListener("FilePond:processfile", forgetSent);
  }
  model.on("remove", () => (done = true));
  start();
}
