// Sends each change to the server, in order. What cannot be sent waits here, and goes when the server is back.
class Connection {
  static POLL_MILLISECONDS = 1000;
  waiting = new Map(); // by an id. A newer version of an edit takes the place of one that has not gone yet.
  isSending = false;
  isStopped = false;
  problem = ""; // the server's reason for not saving

  // `onAnswer` is given each answer, and `onChange` is called whenever there may be something new to say.
  constructor(onAnswer, onChange) {
    Object.assign(this, { onAnswer, onChange });
    setInterval(() => this.flush(true), Connection.POLL_MILLISECONDS);
    // Closing the tab must not lose the last key press.
    addEventListener("pagehide", () =>
      this.waiting.forEach((body) => body.action === "mark" && this.post(body, true).catch(() => {})),
    );
    addEventListener(
      "beforeunload",
      (event) => this.waiting.size && (this.isStopped || this.problem) && event.preventDefault(),
    );
  }

  post(body, keepalive = false) {
    const headers = { "Content-Type": "application/json" };
    return fetch("api", {
      method: "POST",
      headers,
      keepalive,
      body: JSON.stringify({ ...body, revision: data.revision }),
    });
  }

  send(body, id = crypto.randomUUID()) {
    this.waiting.delete(id);
    this.waiting.set(id, body);
    this.flush();
  }

  async flush(mayPoll = false) {
    this.onChange();
    if (this.isSending || !(mayPoll || this.waiting.size)) return;
    this.isSending = true;
    const [id, body] = this.waiting.entries().next().value ?? [null, { action: "poll" }];
    let response = null;
    const reply = await this.post(body)
      .then((got) => (response = got).json())
      .catch(() => null);
    this.isSending = false;
    this.isStopped = !reply;
    if (reply && id) this.problem = reply.error ?? "";
    const isDone = reply && (response.ok || (response.status < 500 && body.action !== "mark")); // A full disk is tried again.
    if (isDone && this.waiting.get(id) === body) this.waiting.delete(id);
    if (reply && response.ok) this.onAnswer(reply);
    if (isDone) this.flush();
    else this.onChange();
  }
}
