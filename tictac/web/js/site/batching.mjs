// The kernel sends each `write` as a message, and the page takes milliseconds to draw each. So a loop that prints would
// freeze it. Past the first few in a moment, they are joined.

const SENT_AT_ONCE = 20;
const MOMENT_MILLISECONDS = 200;

const post = self.postMessage.bind(self);
let held = null;
let [sent, momentEnds] = [0, 0];

export function flush() {
  if (held) post({ _kernelMessage: held });
  held = null;
}

self.postMessage = (data, ...rest) => {
  const message = data?._kernelMessage;
  if (performance.now() > momentEnds) [sent, momentEnds] = [0, performance.now() + MOMENT_MILLISECONDS];
  const mustWait = message?.type === "stream" && ++sent > SENT_AT_ONCE;
  if (
    mustWait &&
    held?.bundle.name === message.bundle.name &&
    held.parentHeader.msg_id === message.parentHeader.msg_id
  ) {
    held.bundle.text += message.bundle.text;
    return;
  }
  flush();
  if (!mustWait) return post(data, ...rest);
  held = message;
  setTimeout(flush);
};

// `input` asks by way of a request, and what was printed must come before its box.
const { send } = XMLHttpRequest.prototype;
XMLHttpRequest.prototype.send = function (...body) {
  flush();
  return send.apply(this, body);
};
