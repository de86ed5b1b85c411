import { expect, test } from "vitest";
import { evaluateReply } from "../../rewards/index.js";
import { describeWithShared, readJsonLines, sharedPath } from "../support/shared.js";
import { realRows, truthOf } from "./support.js";

describeWithShared("real predictions", () => {
  test("the profiles agree on all but a few, and some of those go each way", () => {
    const truths = new Map(realRows().map((record) => [record.custom_id, truthOf(record)]));
    const leads = readJsonLines(sharedPath("kalibench/predictions.jsonl")).map(({ custom_id, response }) => {
      const exact = (profile) => evaluateReply(truths.get(custom_id), [response.body.choices[0].message], profile);
      return exact("strict").exact_match - exact("kalibench").exact_match;
    });
    for (const lead of [1, -1]) {
      expect(leads.filter((value) => value === lead).length).toSatisfy((count) => count > 30 && count < 90);
    }
  });
});
