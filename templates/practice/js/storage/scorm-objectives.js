// A second copy of each problem's best score, as one SCORM objective for each problem.
//
// All other progress is one value, which a second device overwrites whole. An LMS such as Moodle
// stores only the values that a device has changed, so the objectives of other problems survive.

import { freshProgress, standingOf, withStanding } from "../progress/progress.js";

const idOf = ({ key }) => `riskdrill-${key}`;

export class ScormObjectives {
  #held; // what the LMS holds, in its order

  // Every objective is created at once, so that two devices give a problem the same index.
  constructor(lms, problems) {
    this.lms = lms;
    this.problems = problems;
    this.#held = lms.objectives();
    for (const id of this.#held ? problems.map(idOf) : []) {
      const isNew = !this.#held.some((each) => each.id === id);
      if (isNew && lms.setObjective(this.#held.length, "id", id)) this.#held.push({ id, score: 0 });
    }
  }

  // The problems that have an objective, each with it and its index.
  #pairs() {
    return (this.#held ?? []).flatMap((objective, index) => {
      const problem = this.problems.find((each) => idOf(each) === objective.id);
      return problem ? [{ problem, objective, index }] : [];
    });
  }

  // Progress that has only these scores.
  read(start) {
    let progress = freshProgress(start);
    for (const { problem, objective } of this.#pairs()) {
      const best = Number((objective.score / 100).toFixed(5));
      if (best > 0 && best <= 1) {
        progress = withStanding(progress, problem, { best, solved: Number(best === 1) });
      }
    }
    return progress;
  }

  // Sets the scores that have risen.
  write(progress) {
    for (const { problem, objective, index } of this.#pairs()) {
      const score = Number((100 * (standingOf(progress, problem).best ?? 0)).toFixed(3));
      if (score > objective.score && this.lms.setObjective(index, "score.raw", score)) {
        objective.score = score;
      }
    }
  }
}
