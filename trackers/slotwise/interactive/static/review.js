import { createElement, fetchJson, getElement, renderButton, renderFigure, renderMessage, renderNote, reportErrors } from "./common.js";

const RELATIONS = { like: "likes", dislike: "dislikes", dont_care: "takes any", requested: "asks about", intent: "has an intent in" };
const PLACEHOLDERS = { integer: "4", number: "19.5", date: "2027-03-05, or Friday", time: "18:30", boolean: "true or false" };
let ontology, view;
let queuedTurnId; // the turn that the queue gave; the reviewer may open others of its dialogue first
let isEdited = false;
let datalistCount = 0;

function listNames(relation) {
  if (relation === "requested") return ontology.requestable;
  return Object.keys(relation === "intent" ? (ontology.services ?? {}) : ontology.slots);
}

// Returns the suggestions and the placeholder of a row's value, or null if the relation takes no value.
function describeValues(relation, name) {
  if (relation === "intent") return { values: Object.keys(ontology.services[name].intents ?? {}), placeholder: "intent" };
  if (relation !== "like" && relation !== "dislike") return null;
  const { values, type, range } = ontology.slots[name];
  const placeholder = (PLACEHOLDERS[type] ?? "value") + (range ? ", or LOW..HIGH" : "");
  return { values: type === "boolean" ? ["true", "false"] : values, placeholder };
}

function renderRow(relation, name, value = "") {
  const relations = Object.entries(RELATIONS).filter(([key]) => listNames(key).length);
  const relationSelect = createElement("select", { name: "relation", ariaLabel: "Relation" }, ...relations.map(([key, text]) => new Option(text, key)));
  const nameSelect = createElement("select", { name: "slot", ariaLabel: "Slot" });
  const valueInput = createElement("input", { name: "value", ariaLabel: "Value", value, required: true, autocomplete: "off" });
  const datalist = createElement("datalist", { id: `values-${datalistCount++}` });
  valueInput.setAttribute("list", datalist.id);

  function updateOptions(selectedName) {
    nameSelect.replaceChildren(...listNames(relationSelect.value).map((one) => new Option(one, one, false, one === selectedName)));
    const description = describeValues(relationSelect.value, nameSelect.value);
    valueInput.hidden = valueInput.disabled = !description;
    valueInput.placeholder = description?.placeholder ?? "";
    datalist.replaceChildren(...(description?.values ?? []).map((one) => new Option(one)));
  }
  relationSelect.value = relation;
  relationSelect.onchange = nameSelect.onchange = () => updateOptions(nameSelect.value);
  updateOptions(name);

  const removeButton = renderButton("×", () => (row.remove(), markEdited(true)), { ariaLabel: "Remove this row" });
  const row = createElement("div", { className: "label-row" }, relationSelect, nameSelect, valueInput, datalist, removeButton);
  return row;
}

function renderRows({ state, requested, intents }) {
  return [
    ...Object.entries(intents).map(([service, intent]) => renderRow("intent", service, intent)),
    ...Object.entries(state).flatMap(([slot, value]) =>
      value.dont_care
        ? [renderRow("dont_care", slot)]
        : ["like", "dislike"].flatMap((relation) => (value[relation] ?? []).map((one) => renderRow(relation, slot, one))),
    ),
    ...requested.map((name) => renderRow("requested", name)),
  ];
}

function readLabels() {
  const labels = { state: Object.create(null), requested: [], intents: Object.create(null) };
  for (const row of getElement("rows").children) {
    const [relation, name, value] = [...row.querySelectorAll("select, input")].map((field) => field.value);
    if (relation === "requested") labels.requested.push(name);
    else if (relation === "dont_care") (labels.state[name] ??= {}).dont_care = true;
    else if (relation !== "intent") ((labels.state[name] ??= {})[relation] ??= []).push(value.trim());
    else if (name in labels.intents) throw new Error(`${name} has two intents; keep one.`);
    else labels.intents[name] = value.trim();
  }
  return labels;
}

function markEdited(edited) {
  isEdited = edited;
  getElement("save").textContent = edited ? "Save correction" : "Accept";
}

function renderTurn(turn, index) {
  const renderSpeaker = (speaker, { text, notes, images }) =>
    (text || notes.length > 0 || images.length > 0) &&
    renderMessage(speaker, text, images.map((image, position) => renderFigure(image, position)), ...notes.map(renderNote));
  const isSelected = index === view.turn_index;
  const status = [`Turn ${index + 1}`, turn.confidence !== null && `confidence ${turn.confidence.toFixed(2)}`, turn.is_reviewed && "reviewed"];
  return createElement(
    "section",
    { className: isSelected ? "turn selected" : "turn" },
    renderNote(status.filter(Boolean).join(" · ")),
    renderSpeaker("system", turn.system),
    renderSpeaker("user", turn.user),
    turn.unresolved.length > 0 && createElement("div", { className: "warning" }, `Not understood: ${turn.unresolved.join(", ")}`),
    createElement(
      "div",
      { className: "chips" },
      ...(turn.summary.length ? turn.summary : ["empty state"]).map((text) => createElement("span", { className: "chip" }, text)),
      !isSelected && turn.confidence !== null && renderButton("Edit", () => openTurn(turn.id)),
    ),
  );
}

function showView(nextView) {
  view = nextView;
  const turn = view.turns[view.turn_index];
  getElement("name").textContent = `${view.reviewed_count} turns reviewed, ${view.remaining_count} to go`;
  getElement("log").replaceChildren(...(turn ? view.turns.map(renderTurn) : [renderNote("Every logged turn is reviewed.")]));
  getElement("form").hidden = !turn;
  markEdited(false);
  if (!turn) return;
  getElement("title").textContent = `After turn ${view.turn_index + 1}, the user…`;
  getElement("rows").replaceChildren(...renderRows(turn.labels));
  const earlierCount = view.turns.slice(0, view.turn_index).filter(({ is_reviewed }) => !is_reviewed).length;
  getElement("accepts").textContent = earlierCount
    ? `This also accepts the ${earlierCount === 1 ? "turn" : `${earlierCount} turns`} before it. If one is wrong, edit that first.`
    : "";
  document.querySelector(".selected").scrollIntoView({ block: "nearest" });
}

const confirmDiscard = () => !isEdited || confirm("Discard the correction that you have not saved?");

async function openTurn(turnId) {
  if (confirmDiscard()) showView(await fetchJson(`turn?${new URLSearchParams({ turn_id: turnId })}`));
}

async function openNextTurn() {
  if (!confirmDiscard()) return;
  showView(await fetchJson(`next?${new URLSearchParams(queuedTurnId && { after: queuedTurnId })}`));
  queuedTurnId = view.turns[view.turn_index]?.id;
}

async function saveTurn() {
  const request = { turn_id: view.turns[view.turn_index].id, labels: readLabels(), revision: view.revision };
  getElement("editor").disabled = true;
  try {
    showView(await fetchJson("turn", request));
    const summary = view.turns[view.turn_index].summary.join("; ") || "empty state";
    getElement("status").replaceChildren(renderNote(`Saved: ${summary}`), renderButton("Reopen", () => openTurn(request.turn_id)));
    const isQueuedTurnSaved = view.turns.some(({ id, is_reviewed }) => id === queuedTurnId && is_reviewed);
    await (queuedTurnId && !isQueuedTurnSaved ? openTurn(queuedTurnId) : openNextTurn());
  } finally {
    getElement("editor").disabled = false;
    getElement("save").focus({ preventScroll: true });
  }
}

getElement("form").onsubmit = reportErrors(saveTurn);
getElement("form").oninput = () => markEdited(true);
getElement("skip").onclick = reportErrors(openNextTurn);
getElement("add").onclick = () => {
  getElement("rows").append(renderRow("like"));
  markEdited(true);
};
addEventListener("beforeunload", (event) => isEdited && event.preventDefault());
await reportErrors(async () => {
  ontology = await fetchJson("ontology");
  await openNextTurn();
})();
