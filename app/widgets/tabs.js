export function render({ model }) {
  const strip = Object.assign(document.createElement("div"), { role: "tablist", ariaLabel: "Views" });

  function draw() {
    model.titles.forEach((title, index) => {
      const tab = strip.children[index] ?? strip.appendChild(document.createElement("button"));
      const active = title === model.active;
      Object.assign(tab, { role: "tab", textContent: title, ariaSelected: String(active), tabIndex: active ? 0 : -1 });
      tab.onclick = () => model.send_msg(title);
    });
    while (strip.children.length > model.titles.length) strip.lastChild.remove();
  }

  strip.addEventListener("keydown", (event) => {
    const tabs = [...strip.children];
    const here = tabs.indexOf(event.target);
    const next = { ArrowRight: here + 1, ArrowLeft: here - 1, Home: 0, End: -1 }[event.key];
    if (next === undefined) return;
    event.preventDefault();
    tabs.at(next % tabs.length).focus();
    tabs.at(next % tabs.length).click();
  });

  model.on("titles", draw);
  model.on("active", draw);
  draw();
  return strip;
}
