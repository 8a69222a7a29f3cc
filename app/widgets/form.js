// Draws the sections of controls.py, and reports each edit. Text is only ever set as text.

const PATIENCE_MS = 250; // before an answer that is being worked out again is dimmed
const THUMB_PX = 16; // as in styles/form.css

function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

// Moves no node that is already in order, so that focus and a drag in progress survive.
function arrange(parent, nodes) {
  for (const child of [...parent.children]) if (!nodes.includes(child)) child.remove();
  nodes.forEach((node, index) => {
    if (parent.children[index] !== node) parent.insertBefore(node, parent.children[index] ?? null);
  });
}

// Text above a slider can come and go during a drag. The page then scrolls, so that the slider does not move.
function keepInPlace(slider, change) {
  const top = () => slider.getBoundingClientRect().top;
  const before = slider && top();
  change();
  if (!slider) return;
  for (const scroller of [slider.getRootNode().host, window]) scroller.scrollBy(0, top() - before);
}

function nearestIndex(stops, value) {
  const distances = stops.map((stop) => Math.abs(stop - value));
  return distances.indexOf(Math.min(...distances));
}

class Field {
  constructor({ name, kind }, outbox) {
    this.outbox = outbox;
    this.lastEdit = 0;
    this.box = element(kind === "choice" ? "select" : "input", { id: name, name });
    this.label = element("label", { htmlFor: name });
    this.helpText = element("span");
    this.help = element("p", { id: `${name}-help`, className: "help" }, this.helpText);
    this.error = element("p", { id: `${name}-error`, className: "fault" });
    this.describe(this.box);
    this.row = element("div", { className: "row" }, this.label, this.box);
    this.node = element("div", { className: `field ${kind}` }, this.row, this.error, this.help);
    this.node.dataset.name = name;
    if (kind === "flag") this.box.type = "checkbox";
    else if (kind !== "choice") Object.assign(this.box, { type: "text", autocomplete: "off", spellcheck: false });
    this.box.addEventListener("input", () => (this.typing = this.box.type === "text"));
    this.box.addEventListener("blur", () => (this.typing = false));
    const commit = () => {
      this.typing = false;
      this.send({ text: kind === "flag" ? String(this.box.checked) : this.box.value });
    };
    // Enter makes an example or an assumed value the user's own. In Jupyter, it fires no change event.
    this.box.addEventListener("keydown", ({ key }) => key === "Enter" && (this.typing || this.spec.source) && commit());
    this.box.addEventListener("change", () => (this.typing || this.box.type !== "text") && commit());
  }

  describe(control) {
    control.setAttribute("aria-describedby", `${this.error.id} ${this.help.id}`);
  }

  send(edit, mayWait = false) {
    this.lastEdit = this.outbox.send({ name: this.spec.name, ...edit }, mayWait);
    this.shown = null;
  }

  // `seen` counts the edits that `spec` allows for. An older echo must not undo a newer edit.
  update(spec, seen) {
    const current = seen >= this.lastEdit;
    const signature = JSON.stringify([spec, current, this.dragging]);
    if (signature === this.shown) return;
    this.shown = signature;
    this.draw(spec, current);
    this.spec = spec;
  }

  draw(spec, current) {
    this.label.textContent = spec.label;
    this.helpText.textContent = spec.help;
    this.error.textContent = spec.error;
    this.box.ariaInvalid = String(Boolean(spec.error));
    this.box.placeholder = spec.placeholder;
    this.box.disabled = spec.disabled;
    this.node.classList.toggle("wanted", spec.wanted);
    if (spec.css) this.node.classList.add(spec.css);
    if (spec.kind === "choice" && JSON.stringify(spec.options) !== JSON.stringify(this.spec?.options)) {
      this.box.replaceChildren(...spec.options.map(([value, label]) => new Option(label, value)));
    }
    if (spec.kind === "flag") this.box.checked = current ? spec.text === "true" : this.box.checked;
    else if ((current || this.dragging) && !this.typing && this.box.value !== spec.text) {
      const selected = this.box.value && this.box.selectionEnd - this.box.selectionStart === this.box.value.length;
      this.box.value = spec.text;
      if (selected && this.box.matches(":focus")) this.box.select();
    }
  }
}

class NumberField extends Field {
  constructor(spec, outbox) {
    super(spec, outbox);
    this.source = element("span", { className: "source" });
    this.unit = element("span", { className: "unit" });
    this.tick = element("input", { type: "checkbox" });
    this.tickText = element("span");
    this.waiver = element("label", { className: "waiver" }, this.tick, this.tickText);
    this.slider = element("input", { type: "range", min: 0, step: 1 });
    this.describe(this.slider);
    const entry = element("label", { className: "entry" }, this.box, this.unit);
    this.row.replaceChildren(this.label, this.waiver, entry);
    this.help.prepend(this.source);
    this.row.after(this.slider);

    this.tick.addEventListener("change", () =>
      this.send({ waive: this.tick.checked, value: this.feasible(this.spec.value ?? this.position()) }),
    );
    this.slider.addEventListener("input", () => this.slide(this.position()));
    this.slider.addEventListener("pointerdown", (event) => event.button === 0 && this.drag(event));
    this.slider.addEventListener("mousedown", (event) => event.preventDefault());
  }

  // Chromium drops its own mouse drag, and any pointer capture, whenever Bokeh lays the page out again.
  drag(start) {
    const drag = new AbortController();
    const listen = (type, listener) => window.addEventListener(type, listener, { signal: drag.signal });
    const end = () => {
      this.dragging = false;
      drag.abort();
    };
    this.dragging = true;
    listen("pointerup", end);
    listen("pointercancel", end);
    if (start.pointerType === "touch") return; // the browser tells a drag from a scroll, and keeps hold
    listen("pointermove", (event) => (event.buttons ? this.follow(event) : end()));
    this.slider.focus({ preventScroll: true, focusVisible: false });
    this.follow(start);
  }

  follow({ clientX }) {
    const { left, width } = this.slider.getBoundingClientRect();
    const share = Math.min(Math.max((clientX - left - THUMB_PX / 2) / (width - THUMB_PX), 0), 1);
    const { stops } = this.spec;
    const value = this.feasible(stops[Math.round(share * (stops.length - 1))]);
    if (nearestIndex(stops, value) !== this.slider.valueAsNumber) this.slide(value);
  }

  slide(stop) {
    const value = this.feasible(stop);
    this.place(value);
    this.send({ value }, true);
  }

  position() {
    return this.spec.stops[this.slider.valueAsNumber];
  }

  feasible(value) {
    return Math.min(Math.max(value, this.spec.low ?? -Infinity), this.spec.high ?? Infinity);
  }

  place(value, stops = this.spec.stops) {
    this.slider.value = nearestIndex(stops, value);
    this.mark("--at", value, stops);
  }

  mark(property, value, stops) {
    this.slider.style.setProperty(property, nearestIndex(stops, value) / (stops.length - 1));
  }

  draw(spec, current) {
    super.draw(spec, current);
    const { stops } = spec;
    this.box.ariaLabel = (spec.spoken || spec.label) + (spec.unit && ` (${spec.unit})`);
    this.source.textContent = spec.source;
    this.unit.textContent = spec.unit;
    this.unit.style.order = spec.unit === "$" ? -1 : 0;
    this.node.classList.toggle("derived", spec.derived);
    this.waiver.hidden = !spec.waiver;
    this.tickText.textContent = spec.waiver;
    this.tick.ariaLabel = `${spec.label}: ${spec.waiver}`;
    if (current) this.tick.checked = spec.waived;
    this.slider.hidden = !stops.length;
    if (!stops.length) return;
    this.slider.max = stops.length - 1;
    this.slider.ariaLabel = spec.label;
    this.slider.ariaValueText = `${spec.text} ${spec.unit} ${spec.source}`.trim();
    this.mark("--low", spec.low ?? stops[0], stops);
    this.mark("--high", spec.high ?? stops.at(-1), stops);
    if (current && !this.dragging) this.place(spec.value ?? stops[0], stops);
  }
}

class Button {
  constructor({ name }, outbox) {
    this.node = element("button", { className: "field button", onclick: () => outbox.send({ name }) });
  }

  update({ label, text, disabled }) {
    Object.assign(this.node, { textContent: text, ariaLabel: label, title: label, disabled });
  }
}

class Heading {
  constructor() {
    this.title = element("b");
    this.source = element("span", { className: "source" });
    this.help = element("p", { className: "help" });
    this.node = element("div", {}, this.title, this.source, this.help);
  }

  update({ label, source, help, css }) {
    this.node.className = `field heading ${css}`;
    this.title.textContent = label;
    this.source.textContent = source;
    this.help.textContent = help;
  }
}

const KINDS = { number: NumberField, button: Button, heading: Heading };

// A drag has one edit in flight at a time, and then sends its latest, so no queue can build up.
class Outbox {
  count = 0;
  sent = 0;
  seen = 0;

  constructor(model) {
    this.model = model;
  }

  send(edit, mayWait) {
    if (this.held && !(mayWait && this.held.name === edit.name)) this.flush();
    this.held = { ...edit, count: ++this.count };
    if (!mayWait || this.seen >= this.sent) this.flush();
    return this.count;
  }

  flush() {
    this.model.send_msg(this.held);
    this.sent = this.held.count;
    this.held = null;
    this.timer ??= setTimeout(() => this.dim(true), PATIENCE_MS);
  }

  acknowledge(seen) {
    if (seen <= this.seen) return;
    this.seen = seen;
    clearTimeout(this.timer);
    this.timer = null;
    if (this.held && seen >= this.sent) this.flush();
    if (seen >= this.sent) this.dim(false);
    else this.timer ??= setTimeout(() => this.dim(true), PATIENCE_MS);
  }

  dim(busy) {
    if (this.model.dims_answer) document.documentElement.style.setProperty("--planner-freshness", busy ? 0.4 : "");
  }
}

class Group {
  constructor({ title, css }) {
    this.title = element("span");
    this.badge = element("span", { className: "badge" });
    this.list = element("div", { className: `fields ${css}` });
    const summary = element("summary", {}, this.title, this.badge);
    this.node = title ? element("details", {}, summary, this.list) : this.list;
    for (const type of ["pointerdown", "focusin"]) this.node.addEventListener(type, () => (this.touched = true));
  }

  update({ title, badge, folded, controls }, nodes) {
    this.title.textContent = title;
    this.badge.textContent = badge;
    // It opens when the plan needs it, and folds again only if the user has never been inside.
    const urgent = controls.some((control) => control.error || control.wanted);
    const needed = urgent || !folded;
    if (urgent || (needed !== this.needed && (needed || !this.touched))) this.node.open = needed;
    this.needed = needed;
    arrange(this.list, nodes);
  }
}

export function render({ model }) {
  const root = element("div", { className: "form" });
  const outbox = new Outbox(model);
  const fields = new Map();
  const groups = new Map();

  function draw() {
    const { sections, seen } = JSON.parse(model.spec);
    outbox.acknowledge(seen);
    const drawField = (spec) => {
      const key = `${spec.kind} ${spec.name}`;
      if (!fields.has(key)) fields.set(key, new (KINDS[spec.kind] ?? Field)(spec, outbox));
      fields.get(key).update(spec, seen);
      return fields.get(key).node;
    };
    const drawGroup = (section) => {
      if (!groups.has(section.title)) groups.set(section.title, new Group(section));
      groups.get(section.title).update(section, section.controls.map(drawField));
      return groups.get(section.title).node;
    };
    const dragged = [...fields.values()].find((field) => field.dragging)?.slider;
    keepInPlace(dragged, () => arrange(root, sections.map(drawGroup)));
  }

  model.on("spec", draw);
  draw();
  return root;
}
