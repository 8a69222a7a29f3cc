const PIECE_BYTES = 1_000_000; // well under the limit of one websocket message

const megabytes = (bytes) => `${Math.ceil(bytes / 1e6).toLocaleString("en-US")} MB`;

function base64Of(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(",").at(-1));
    reader.onerror = () => reject(new Error("That could not be read. Choose files, not a folder."));
    reader.readAsDataURL(blob);
  });
}

export function render({ model }) {
  const root = document.createElement("div");
  // The input covers the whole zone, so the browser itself takes the drop.
  root.innerHTML = '<label class="drop-zone"><span></span><input type="file"></label><p role="status"></p>';
  const [prompt, input, status] = ["span", "input", "p"].map((tag) => root.querySelector(tag));
  prompt.textContent = model.prompt;
  input.multiple = model.multiple;
  const report = (textContent, className = "help") => Object.assign(status, { textContent, className });

  let answer;
  model.on("msg:custom", (reply) => answer(reply.problem));
  async function send(step) {
    const problem = await new Promise((resolve) => {
      answer = resolve;
      model.send_msg(step);
    });
    if (problem) throw new Error(problem);
  }

  async function upload(files) {
    const total = files.reduce((sum, file) => sum + file.size, 0);
    if (total > model.most_bytes) {
      throw new Error(`That is ${megabytes(total)}, past the limit of ${megabytes(model.most_bytes)}. ${model.if_too_large}`);
    }
    await send({ names: files.map((file) => file.name) });
    let sent = 0;
    for (const [index, file] of files.entries()) {
      for (let start = 0; start < file.size; start += PIECE_BYTES) {
        const piece = file.slice(start, start + PIECE_BYTES);
        report(`Sending: ${Math.floor((100 * sent) / total)}%`);
        await send({ file: index, base64: await base64Of(piece) });
        sent += piece.size;
      }
    }
    await send({ done: true });
  }

  let queue = Promise.resolve();
  input.addEventListener("change", () => {
    const files = [...input.files];
    input.value = ""; // so that the same file, once fixed, can be chosen again
    if (!files.length) return;
    queue = queue.then(() => upload(files)).then(
      () => report(""),
      (error) => report(error.message, "problem"),
    );
  });
  return root;
}
