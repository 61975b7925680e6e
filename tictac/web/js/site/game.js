// The first page's game. It is in JavaScript, so that it can be played before Python has been fetched.
const LINES = ["012", "345", "678", "036", "147", "258", "048", "246"].map((line) => [...line].map(Number));
const game = document.getElementById("game");
const status = game.querySelector("[role=status]");
const buttons = Array.from({ length: 9 }, () => document.createElement("button"));
let board;

const free = (board) => [...board.keys()].filter((place) => !board[place]);
const fullLine = (board) => LINES.find(([a, b, c]) => board[a] && board[a] === board[b] && board[a] === board[c]);
const isOver = (board) => fullLine(board) || !free(board).length;

// What this move is worth to whoever makes it, looking so many moves further on.
function worth(board, place, mark, ahead) {
  const after = board.with(place, mark);
  if (isOver(after) || !ahead) return fullLine(after) ? 1 + ahead : 0;
  return -Math.max(...free(after).map((reply) => worth(after, reply, mark === "X" ? "O" : "X", ahead - 1)));
}

function computersMove() {
  const ahead = game.querySelector("select").value === "perfect" ? 8 : 1;
  const worths = free(board).map((place) => worth(board, place, "O", ahead));
  const best = free(board).filter((_, index) => worths[index] === Math.max(...worths));
  return best[Math.floor(Math.random() * best.length)];
}

function draw(news) {
  const line = fullLine(board);
  buttons.forEach((button, place) => {
    Object.assign(button, {
      textContent: board[place],
      className: `${board[place]} ${line?.includes(place) ? "won" : ""}`,
    });
    button.setAttribute("aria-label", `Square ${place + 1}, ${board[place] || "empty"}`);
  });
  const ending = line ? (board[line[0]] === "X" ? "You win! Now try the perfect player." : "O wins.") : "It is a draw.";
  status.textContent = isOver(board) ? ending : news;
}

function take(place) {
  if (board[place] || isOver(board)) return;
  board[place] = "X";
  const reply = isOver(board) ? null : computersMove();
  if (reply !== null) board[reply] = "O";
  draw(`O took square ${reply + 1}. Your turn.`);
}

function newGame() {
  board = Array(9).fill("");
  draw("You are X. Choose a square.");
}

buttons.forEach((button, place) => (button.onclick = () => take(place)));
game.querySelector(".board").append(...buttons);
game.querySelector("select").onchange = document.getElementById("again").onclick = newGame;
newGame();
