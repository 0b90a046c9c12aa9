import { createElement, fetchJson, getElement, renderButton, renderFigure, renderMessage, renderNote, reportErrors } from "./common.js";

const MAX_CANDIDATES = 3;
const [DIALOGUE_KEY, DRAFT_KEY] = ["slotwise-dialogue", "slotwise-draft"];
let model;
// { context, turns: [{ system, user, state }], reply }. `reply` is the system's part of the next turn.
let dialogue;
let pendingTurn = null; // sent, and not yet answered
let uploads = [];
let uploadsInProgress = 0;

function renderSystem({ text, products = [] }, turnIndex, ...details) {
  const figures = products.map((product, index) =>
    markFigure(renderFigure(product, index, product.name && createElement("b", {}, product.name)), "system_image", turnIndex, index),
  );
  return (text || figures.length > 0) && renderMessage("system", text, figures, ...details);
}

function markFigure(figure, source, turn, index) {
  const images = dialogue.turns.at(-1)?.state.images ?? [];
  figure.classList.toggle("referenced", images.some((image) => image.source === source && image.turn === turn && image.index === index));
  return figure;
}

function renderTurn({ system, user, state }, turnIndex) {
  const figures = user.thumbnails.map((thumbnail, index) => markFigure(renderFigure({ thumbnail }, index), "user_image", turnIndex, index));
  return createElement(
    "section",
    { className: "turn" },
    renderNote(`Turn ${turnIndex + 1}`),
    renderSystem(system, turnIndex),
    renderMessage("user", user.text, figures),
    !state && createElement("div", { id: "pending", className: "muted", role: "status" }, "Tracking…"),
  );
}

function renderReply(reply) {
  const slot = reply.system_turn.question_slot;
  const renderOption = (text, label, value) => renderButton(text, () => sendTurn({ slot, value }, `${slot}: ${label}`));
  const options = reply.options.map(({ value, label, product_count }) => renderOption(`${label} (${product_count})`, label, value));
  const chips = slot && createElement("div", { className: "chips" }, ...options, renderOption("any", "any", null));
  return createElement("section", { className: "turn", id: "reply" }, renderNote(`Turn ${dialogue.turns.length + 1}`), renderSystem(reply, dialogue.turns.length, chips));
}

function renderCard(title, value, className, ...details) {
  return createElement("div", { className: `slot ${className}` }, createElement("h2", {}, title), createElement("div", { className: "slot-value" }, value), ...details);
}

function renderCandidate({ label, probability }) {
  const bar = createElement("progress", { value: probability });
  return createElement("div", { className: "candidate" }, createElement("span", {}, label), bar, probability.toFixed(2));
}

// Names the latest turn that added the value with this label, and its source in that turn.
function renderSource(slotName, label, showsLabel) {
  const findSource = ({ state }) => state.slots.find(({ name }) => name === slotName)?.sources.find((source) => source.label === label);
  const turnIndex = dialogue.turns.findLastIndex(findSource);
  if (turnIndex < 0) return null;
  const { text, names_turn } = findSource(dialogue.turns[turnIndex]);
  const origin = names_turn ? text : [text, `turn ${turnIndex + 1}`].filter(Boolean).join(" in ");
  return renderNote(`${showsLabel ? `${label}: ` : ""}from ${origin}`);
}

function renderState(state) {
  if (!state) return Object.entries(model.topics).map(([name, hint]) => renderCard(name, "–", "empty", renderNote(hint)));
  const renderList = (title, items, className) => items.length > 0 && renderCard(title, items.join(", "), className);
  return [
    renderList("not understood", state.unresolved, "unresolved"),
    renderList("intent", state.intents, "changed"),
    ...state.slots.map(({ name, value, labels, candidates, sources }) =>
      renderCard(
        name,
        value || "–",
        sources.length ? "changed" : "",
        ...candidates.slice(0, MAX_CANDIDATES).map(renderCandidate),
        ...labels.map((label) => renderSource(name, label, labels.length > 1)),
      ),
    ),
    renderList("asks about", state.requested, "changed"),
    renderList("points at", state.referenced, "changed"),
    renderNote(`Probability that every slot is correct: ${state.confidence.toFixed(2)}`),
  ].filter(Boolean);
}

function renderPage() {
  const turns = [...dialogue.turns, pendingTurn].filter(Boolean).map(renderTurn);
  getElement("log").replaceChildren(...turns, dialogue.reply && !pendingTurn ? renderReply(dialogue.reply) : "");
  getElement("state").replaceChildren(...renderState(dialogue.turns.at(-1)?.state));
  getElement("uploads").replaceChildren(
    ...uploads.map((upload, index) => {
      const removeUpload = () => ((uploads = uploads.filter((one) => one !== upload)), renderPage());
      return renderFigure({ thumbnail: upload.thumbnail, caption: upload.name }, index, renderButton("Remove", removeUpload));
    }),
  );
  getElement("send").disabled = Boolean(pendingTurn) || uploadsInProgress > 0;
  getElement("log").scrollTop = getElement("log").scrollHeight;
}

function storeDialogue() {
  try {
    sessionStorage.setItem(DIALOGUE_KEY, JSON.stringify(dialogue));
  } catch {
    sessionStorage.removeItem(DIALOGUE_KEY);
    throw new Error("This dialogue is too long for the browser to store. You can go on, but a reload will erase it.");
  }
}

const storeDraft = () => sessionStorage.setItem(DRAFT_KEY, getElement("text").value);

async function loadDialogue(stored) {
  model = await fetchJson("model");
  dialogue = stored ?? { context: "", turns: [], reply: model.greeting };
  [pendingTurn, uploads] = [null, []];
  getElement("name").textContent = model.name;
  getElement("attach").hidden = !model.classifies_images;
  getElement("system-line").hidden = Boolean(model.greeting);
  renderPage();
  storeDialogue();
}

// A `selection` is a click on an answer. It leaves the typed text and the uploads for the next turn.
async function sendTurn(selection = null, selectionText = "") {
  const [textInput, systemInput] = [getElement("text"), getElement("system")];
  const [text, system, sentUploads] = selection ? ["", "", []] : [textInput.value, systemInput.value, uploads];
  if (!selection && !text.trim() && !sentUploads.length) throw new Error(`Type a message${model.classifies_images ? " or add an image" : ""} first.`);
  const turn = { system: dialogue.reply ?? { text: system }, user: { text: text || selectionText, thumbnails: sentUploads.map((one) => one.thumbnail) } };
  pendingTurn = turn;
  if (!selection) [textInput.value, systemInput.value, uploads] = ["", "", []];
  renderPage();
  const request = { context: dialogue.context, system_turn: dialogue.reply?.system_turn, system, text, selection };
  const response = await fetchJson("turn", { ...request, uploads: sentUploads.map((one) => one.content) }).catch((error) => error);
  if (pendingTurn !== turn) return; // a new dialogue has started meanwhile
  pendingTurn = null;
  if (response instanceof Error) {
    textInput.value = [text, textInput.value].filter(Boolean).join(" ");
    systemInput.value ||= system;
    uploads = [...sentUploads, ...uploads];
    renderPage();
    throw response;
  }
  dialogue = { context: response.context, turns: [...dialogue.turns, { ...turn, state: response.state }], reply: response.reply };
  renderPage();
  storeDraft();
  storeDialogue();
}

const readBase64 = (file) =>
  new Promise((resolve, reject) => {
    const onload = ({ target }) => resolve(target.result.split(",")[1] ?? "");
    const onerror = () => reject(new Error(`${file.name}: cannot read the file`));
    Object.assign(new FileReader(), { onload, onerror }).readAsDataURL(file);
  });

async function attachImage(file) {
  if (uploads.length >= model.max_images) throw new Error(`${file.name}: a turn takes at most ${model.max_images} images`);
  if (file.size > model.max_image_bytes) throw new Error(`${file.name}: over ${model.max_image_bytes / 1e6} MB; save a smaller copy`);
  const upload = { name: file.name, content: await readBase64(file) };
  const thumbnail = await fetchJson("thumbnail", upload);
  uploads.push({ ...upload, thumbnail });
}

async function attachImages() {
  const [files, errors] = [[...getElement("upload").files], []];
  getElement("upload").value = "";
  uploadsInProgress++;
  renderPage();
  for (const file of files) await attachImage(file).catch((error) => errors.push(error.message));
  uploadsInProgress--;
  renderPage();
  getElement("text").focus();
  if (errors.length) throw new Error(errors.join("\n"));
}

getElement("form").onsubmit = reportErrors(() => sendTurn());
getElement("reset").onclick = reportErrors(() => loadDialogue(null));
getElement("attach").onclick = () => getElement("upload").click();
getElement("upload").onchange = reportErrors(attachImages);
getElement("text").oninput = storeDraft;
getElement("text").value ||= sessionStorage.getItem(DRAFT_KEY) ?? "";
await reportErrors(() => loadDialogue(JSON.parse(sessionStorage.getItem(DIALOGUE_KEY))))();
