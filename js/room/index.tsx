// A room's page: a field for the name, and then the same view as in a notebook.
import { render } from "preact";
import { deviceLanguage } from "../src/language";
import { say } from "../src/words";
import { Door, Question } from "./door";
import { Line } from "./line";
import { HOST_MARK } from "./protocol";
import { PATIENCE_MS, Seated } from "./seated";
import { device, forgetSeat, randomToken, rememberSeat, tab } from "./seats";

const words: Record<string, Record<string, string>> = JSON.parse(
  document.getElementById("words")?.textContent ?? "",
);
const lang = deviceLanguage(words);
const labels = words[lang] ?? {};
const word = (key: string, fields = {}) => say({ lang, labels }, key, fields);

let line: Line | undefined;
let token = "";
let shownName = "";
let shownMode = "";
/** What the door asks for. It stays while an answer is under way, and so does the text in its field. */
let asking: "code" | "name" | null = null;

/** Takes the key out of the link. The host's leaves the address, since that may be on a projector. */
function readLink(): void {
  const key = location.hash.slice(1);
  if (key.startsWith(HOST_MARK)) {
    tab.write({ host: key, token: randomToken() });
    history.replaceState(null, "", location.pathname);
  } else if (key) {
    device.write({ key });
    if (tab.read().host) tab.write({ host: "", token: "" });
  }
  knock(tab.read().token || device.read().seats[0]?.token || randomToken());
}

function knock(as: string, name = ""): void {
  line?.close();
  token = as;
  shownName = "";
  tab.write({ token });
  line = new Line({ token, key: tab.read().host || device.read().key, name, lang }, follow);
  draw();
}

function follow(): void {
  const { news, goodbye } = line ?? {};
  if (goodbye?.next === "code" || goodbye?.next === "name") {
    asking = goodbye.next;
    forgetSeat(token);
  } else if (news) {
    asking = null;
    if (news.name !== shownName) rememberSeat({ token, name: news.name });
    if (news.snapshot.mode !== shownMode) scrollTo(0, 0);
    shownName = news.name;
    shownMode = news.snapshot.mode;
  }
  draw();
}

function answer(text: string): void {
  if (asking === "name") {
    // Whoever types the name of one of this device's seats means that one.
    const isSame = (name: string) => name.toLowerCase() === text.trim().toLowerCase();
    knock(device.read().seats.find(({ name }) => isSame(name))?.token ?? token, text);
    return;
  }
  device.write({ key: text });
  tab.write({ host: "" });
  history.replaceState(null, "", location.pathname); // its key has not let this device in
  knock(token);
}

function askForCode(): void {
  asking = "code";
  if (line) line.goodbye = null;
  draw();
}

function door({ goodbye, isOpen, lostAt }: Line) {
  if (goodbye?.next === "stop") {
    return (
      <Door text={goodbye.text}>
        <button type="button" onClick={() => location.reload()}>
          {word("again")}
        </button>
      </Door>
    );
  }
  const isUnheard = !goodbye && isOpen && Date.now() - lostAt > PATIENCE_MS;
  const text = goodbye?.text || (isUnheard ? word("connecting") : "");
  if (!asking) return <Door text={text} />;
  const isCode = asking === "code";
  return (
    <Door text={text}>
      <Question
        key={asking}
        label={word(isCode ? "code" : "name")}
        submit={word("join")}
        isCode={isCode}
        onAnswer={answer}
      />
      {device.read().seats.map((seat) => (
        <button key={seat.token} type="button" class="seat" onClick={() => knock(seat.token)}>
          {word("back_as", { name: seat.name })}
        </button>
      ))}
      {!isCode && (
        <button type="button" class="quiet" onClick={askForCode}>
          {word("have_code")}
        </button>
      )}
    </Door>
  );
}

function draw(): void {
  if (!line) return;
  const { news, goodbye } = line;
  const isSeated = news && (!goodbye || goodbye.next === "retry");
  render(
    <>
      <main>
        {isSeated ? <Seated line={line} snapshot={{ ...news.snapshot, labels, rescue: "" }} /> : door(line)}
      </main>
      {isSeated && news.name && (
        <footer>
          <button type="button" class="quiet" onClick={() => knock(randomToken())}>
            {word("not_me", { name: news.name })}
          </button>
        </footer>
      )}
    </>,
    document.body,
  );
}

if (CSS.supports("color", "color-mix(in srgb, red, red)")) {
  document.body.replaceChildren();
  document.documentElement.lang = lang;
  addEventListener("hashchange", readLink);
  readLink();
}
