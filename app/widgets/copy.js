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
}

export function render({ model }) {
  const row = Object.assign(document.createElement("div"), { className: "copy" });
  const button = Object.assign(document.createElement("button"), { textContent: model.label });
  const status = Object.assign(document.createElement("span"), { role: "status" });
  let awaited, fade;

  function report(text, className) {
    Object.assign(status, { textContent: text, className });
    clearTimeout(fade);
    if (className === "done") fade = setTimeout(() => (status.textContent = ""), 4000);
  }

  button.addEventListener("click", async () => {
    if (awaited) return;
    model.send_msg({});
    report("Preparing…", "help");
    try {
      await copy(new Promise((resolve, reject) => (awaited = { resolve, reject })), model.rich);
      report("Copied.", "done");
    } catch (error) {
      report(error.message, "fault");
    }
  });

  model.on("msg:custom", (made) => {
    made.error ? awaited?.reject(new Error(made.error)) : awaited?.resolve(made);
    awaited = null;
  });

  row.append(button, status);
  return row;
}
