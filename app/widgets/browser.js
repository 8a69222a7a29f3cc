const ADDRESS_PAUSE_MS = 350; // browsers refuse to rewrite the address as often as a drag would

function keepAddress(model) {
  let pause, waiting;

  function write(query) {
    waiting = pause ? query : null;
    if (pause || query === null) return;
    history.replaceState(null, "", `?${query}`);
    pause = setTimeout(() => {
      pause = null;
      write(waiting);
    }, ADDRESS_PAUSE_MS);
  }

  model.on("query", () => write(model.query));
  model.on("msg:custom", ({ before, after }) => {
    waiting = null;
    history.replaceState(null, "", `?${before}`);
    history.pushState(null, "", `?${after}`);
  });
  addEventListener("popstate", () => {
    waiting = null;
    model.send_msg({ returned_to: location.search.slice(1) });
  });
}

export function render({ model }) {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const button = Object.assign(document.createElement("button"), { hidden: !model.owns_page });

  function isDark() {
    const notebookIsLight = document.body.dataset.jpThemeLight;
    if (notebookIsLight) return notebookIsLight === "false";
    return model.owns_page && sessionStorage.theme ? sessionStorage.theme === "dark" : system.matches;
  }

  function applyTheme() {
    document.documentElement.style.setProperty("--planner-scheme", isDark() ? "dark" : "light");
    button.textContent = isDark() ? "Light" : "Dark";
    button.ariaLabel = `Switch to the ${button.textContent.toLowerCase()} theme`;
    model.send_msg({ dark: isDark(), address: location.origin + location.pathname });
  }

  button.addEventListener("click", () => {
    sessionStorage.theme = isDark() ? "light" : "dark";
    applyTheme();
  });
  system.addEventListener("change", applyTheme);
  if (model.owns_page) keepAddress(model);
  applyTheme();
  return button;
}
