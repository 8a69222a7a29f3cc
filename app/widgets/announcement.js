export function render({ model }) {
  const region = document.createElement("div");
  region.role = "status";
  const show = () => (region.innerHTML = model.html);
  model.on("html", show);
  show();
  return region;
}
