const ADDRESS_DELAY_MS = 200; // browsers refuse to rewrite the address as often as a drag would

export function render({ model }) {
  const page = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)");
  const button = document.createElement("button");
  const isDark = () => (sessionStorage.theme ? sessionStorage.theme === "dark" : system.matches);

  function applyTheme() {
    page.style.colorScheme = isDark() ? "dark" : "light";
    button.textContent = isDark() ? "Light" : "Dark";
    button.ariaLabel = `Switch to the ${button.textContent.toLowerCase()} theme`;
    model.send_msg({ dark: isDark(), address: location.origin + location.pathname });
  }

  button.addEventListener("click", () => {
    sessionStorage.theme = isDark() ? "light" : "dark";
    applyTheme();
  });
  system.addEventListener("change", applyTheme);

  let pending;
  model.on("query", () => {
    clearTimeout(pending);
    pending = setTimeout(() => history.replaceState(null, "", `?${model.query}`), ADDRESS_DELAY_MS);
  });

  applyTheme();
  return button;
}
