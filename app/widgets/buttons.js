async function download(reply) {
  const { filename, base64 } = await reply;
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: filename }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  return `Downloaded ${filename}.`;
}

async function copy(reply, rich) {
  const types = rich ? ["text/plain", "text/html"] : ["text/plain"];
  try {
    // The item is made during the click and filled later, which is the only way that Safari allows.
    const blobs = types.map((type) => [type, reply.then((made) => new Blob([made[type]], { type }))]);
    for (const [, blob] of blobs) blob.catch(() => {});
    await navigator.clipboard.write([new ClipboardItem(Object.fromEntries(blobs))]);
  } catch {
    // A page served over plain HTTP from another machine has no navigator.clipboard.
    const made = await reply;
    const fill = (event) => {
      for (const type of types) event.clipboardData.setData(type, made[type]);
      event.preventDefault();
    };
    document.addEventListener("copy", fill);
    const copied = document.execCommand("copy");
    document.removeEventListener("copy", fill);
    if (!copied) throw new Error("The browser refused to copy. Select the text, or download it.");
  }
  return "Copied.";
}

export function render({ model }) {
  const row = Object.assign(document.createElement("div"), { className: "button-row" });
  const status = Object.assign(document.createElement("span"), { role: "status" });
  const awaited = new Map();
  let fade;

  function report(text, className) {
    Object.assign(status, { textContent: text, className });
    clearTimeout(fade);
    if (className === "done") fade = setTimeout(() => (status.textContent = ""), 4000);
  }

  async function press({ label, kind, rich }) {
    if (awaited.has(label)) return;
    model.send_msg({ label });
    if (kind === "Press") return;
    const reply = new Promise((resolve, reject) => awaited.set(label, { resolve, reject }));
    report("Preparing…", "help");
    try {
      report(await (kind === "Copy" ? copy(reply, rich) : download(reply)), "done");
    } catch (error) {
      report(error.message, "fault");
    }
  }

  model.on("msg:custom", (made) => {
    const { resolve, reject } = awaited.get(made.label);
    awaited.delete(made.label);
    made.error ? reject(new Error(made.error)) : resolve(made);
  });

  // Buttons are reused, so that the focus stays on one whose label changes.
  function draw() {
    const existing = [...row.querySelectorAll("button")];
    existing.slice(model.buttons.length).forEach((button) => button.remove());
    model.buttons.forEach((spec, index) => {
      const button = existing[index] ?? row.insertBefore(document.createElement("button"), status);
      Object.assign(button, { textContent: spec.label, className: spec.kind, onclick: () => press(spec) });
    });
  }

  row.append(status);
  model.on("buttons", draw);
  draw();
  return row;
}
