// Active learning: answer the next item, and watch the filter improve.

import { ApiError, call, finished } from "../api.js";
import { curve } from "../charts/curve.js";
import { fill, h } from "../dom.js";
import { number, percent } from "../format.js";
import { desk } from "../labelling/desk.js";
import { settled, taskList } from "../labelling/tasks.js";
import { ask, button, card, facts, later, meter, nameField, pageHeading, toast } from "../widgets.js";

const ANSWERS_BETWEEN_CURVES = 10;

function progressView(progress = {}) {
  const { items = 0, relevant = 0, resolved, conflicts, agreement, labellers = [], missed } = progress;
  return [
    meter("Settled", settled(progress) / (items || 1)),
    facts({
      Settled: `${number(settled(progress))} of ${number(items)}`,
      Relevant: number(relevant),
      "Without a person": number(resolved),
      Conflicts: number(conflicts),
      Agreement: agreement == null ? null : percent(agreement),
      "Missed by the filter": missed && `about ${number(Math.round(missed.documents))} (${number(Math.round(missed.low))} to ${number(Math.round(missed.high))})`,
      People: labellers.map((one) => `${one.name} (${one.answers})`).join(", "),
    }),
  ];
}

async function learningCurve(task) {
  const { points } = await call("LabellingService/GetLearningCurve", { task });
  if (!points) return h("p.muted", "It appears once there are a few answers of each kind.");
  const of = (measure) => points.map((point) => point[measure]);
  return curve(of("labels"), { F1: of("f1"), Precision: of("precision"), Recall: of("recall") }, "labels");
}

function train(task) {
  ask("Train a filter on these labels", nameField(task, "Under the name “news” or “posts”, it replaces the filter that ingestion uses."), "Train", async ({ name }) => {
    const model = await finished(await call("RelevanceService/TrainFilter", { name, task }));
    toast(`${model.name}@${model.version} is trained and active.`);
  });
}

export default async function ({ argument: task }) {
  if (!task) return { title: "Labelling", content: await taskList() };
  const { question } = await call("LabellingService/GetLabellingTask", { name: task });
  const [progress, learning] = [h("div.stack"), later(() => learningCurve(task))];
  let answers = 0;
  const { content, shortcuts } = await desk({
    async next() {
      const answer = await call("LabellingService/NextLabellingItems", { task });
      fill(progress, progressView(answer.progress));
      return answer.items?.[0];
    },
    async answer(item, relevant) {
      const labels = [{ item: item.number, relevant, origin: "console" }];
      const [result] = (await call("LabellingService/AnswerLabellingItems", { task, labels })).results;
      if (result.code) throw new ApiError(result);
      if (++answers % ANSWERS_BETWEEN_CURVES === 0) learning.reload();
    },
  });
  return {
    title: task,
    shortcuts,
    content: [
      pageHeading(task, "Every answer is saved at once. Stop whenever you like.", button("Train a filter", () => train(task))),
      h("div.columns", card(question || "Is it relevant?", content), h("div.stack", card("Progress", progress), card("Learning curve", learning))),
    ],
  };
}
