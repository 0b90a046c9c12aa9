"""The driver's side of a search's trials: their untrained models, their outcomes, and an MLflow child run for each."""

import logging
from typing import Any

from slotwise.common.errors import SlotwiseError
from slotwise.evaluation.summary import format_summary
from slotwise.jobs.directory import UNTRAINED_BUNDLE, JobDirectory
from slotwise.jobs.prepare import TrainingJob
from slotwise.jobs.trainer import stop_trainer
from slotwise.jobs.trial import FAILED, FINISHED, STOPPED, History, TrialContext, TrialOutcome
from slotwise.registry.runs import Run

log = logging.getLogger(__name__)
MAX_TABLE_ROWS = 40  # MLflow limits the length of a run's description


class SearchRuns:
    def __init__(self, parent: Run, job: TrainingJob, context: TrialContext) -> None:
        self.context, self._parent, self._job, self._search = context, parent, job, context.search
        self._runs: dict[int, Run] = {}
        self._running: dict[int, TrialOutcome] = {}  # what each started trial's outcome is if it is stopped now
        parent.log_config(self._search.get_parameters())

    def get_run(self, number: int) -> Run:
        if number not in self._runs:
            run_id_file = self._get_directory(number).run_id_file
            name, parent = f"trial {number}", self._parent
            self._runs[number] = Run(parent.client, name, self._job.datasets, run_id_file, parent)
        return self._runs[number]

    def start_trial(self, number: int, sampled: dict[str, Any]) -> None:
        """Initializes the trial's model here, since only the driver's node is sure to have the pretrained files."""
        directory, data, run = self._get_directory(number), self.context.data, self.get_run(number)
        try:
            config = self._search.build_config(sampled).resolve_epochs(data.train_files.example_count)
            self._running[number] = TrialOutcome(STOPPED, epochs=config.epochs)
            run.log_config(self._job._replace(config=config).get_parameters())
            if not (TrialOutcome.load(directory) or directory.has_bundle(UNTRAINED_BUNDLE)):
                directory.save_bundle(UNTRAINED_BUNDLE, data.initialize(config))
        except SlotwiseError as error:
            TrialOutcome(FAILED, cause=str(error)).save(directory)

    def log_history(self, number: int, history: History) -> None:
        if running := self._running.get(number):
            self._running[number] = TrialOutcome(STOPPED, history, running.epochs)
        for epoch, metrics in enumerate(history, 1):
            self.get_run(number).log_epoch(epoch, metrics)

    def end_trial(self, number: int, cause: str = "") -> None:
        """`cause` is given if Tune has given up on the trial."""
        directory, run, running = self._get_directory(number), self.get_run(number), self._running.pop(number, None)
        if not (outcome := TrialOutcome.load(directory)):
            outcome = running if running and not cause else TrialOutcome(FAILED, cause=cause)
            outcome.save(directory)
            if not cause:
                stop_trainer(directory)
        (directory.path / UNTRAINED_BUNDLE).remove()
        scores = outcome.scores or max(outcome.curve, key=lambda metrics: metrics["objective"], default={})
        run.log_metrics(scores, prefix="best/")
        run.set_tags({"outcome": outcome.status})
        run.end("FAILED" if outcome.status == FAILED else "FINISHED")
        status = f"{outcome.status} after {len(outcome.curve)} epochs"
        result = outcome.cause or f"dev {format_summary(scores)}"
        settings = " ".join(f"{name}={_format_value(value)}" for name, value in self._read_settings(number).items())
        log.info("  trial %d/%d %s: %s (%s)", number, self._search.trials, status, result, settings)

    def end_unfinished(self, status: str) -> None:
        for number in self._running:
            self.get_run(number).end(status)

    def is_complete(self) -> bool:
        return not self._running and len(self._load_outcomes()) == self._search.trials

    def log_summary(self) -> int | None:
        """Logs the summary, and returns the number of the best finished trial, or None if none finished."""
        outcomes = self._load_outcomes()
        if not (finished := [number for number, outcome in outcomes.items() if outcome.status == FINISHED]):
            return None
        best = max(finished, key=lambda number: outcomes[number].scores["objective"])
        epochs_run = sum(len(outcome.curve) for outcome in outcomes.values() if outcome.status != FAILED)
        epochs_saved = sum(o.epochs - len(o.curve) for o in outcomes.values() if o.status == STOPPED)
        summary = f"The trials ran {epochs_run} epochs, and stopping early saved {epochs_saved} more"
        log.info("Trial %d is the best. %s", best, summary)
        settings = {f"best/{name}": value for name, value in self._read_settings(best).items()}
        self._parent.log_metrics(outcomes[best].scores, prefix="best/")
        self._parent.log_metrics({"epochs_run": epochs_run, "epochs_saved": epochs_saved})
        self._parent.log_parameters({"best/trial": best} | settings)
        self._parent.set_tags({"mlflow.note.content": self._format_table(outcomes)})
        return best

    def describe_failure(self) -> str:
        """Returns the last line of the first cause. `end_trial` has logged the whole traceback, if it is one."""
        causes = (outcome.cause.strip().splitlines()[-1] for outcome in self._load_outcomes().values() if outcome.cause)
        return next(causes, "all were stopped early; set `early_stopping: false`")

    def _get_directory(self, number: int) -> JobDirectory:
        return self.context.directory.get_trial_directory(number)

    def _load_outcomes(self) -> dict[int, TrialOutcome]:
        numbers = range(1, self._search.trials + 1)
        return {number: outcome for number in numbers if (outcome := TrialOutcome.load(self._get_directory(number)))}

    def _read_settings(self, number: int) -> dict[str, Any]:
        return self._search.resolve_settings(self._get_directory(number).read_json("drawn"))

    def _format_table(self, outcomes: dict[int, TrialOutcome]) -> str:
        """Returns Markdown for the parent run's page."""
        header = ["Trial", "Outcome", "Epochs", "Dev objective", *self._search.space]
        rows: list[list[Any]] = [header, ["---"] * len(header)]
        for number, outcome in list(outcomes.items())[:MAX_TABLE_ROWS]:
            objective = max((metrics["objective"] for metrics in outcome.curve), default="")
            rows.append([number, outcome.status, len(outcome.curve), objective, *self._read_settings(number).values()])
        return "\n".join(f"| {' | '.join(map(_format_value, row))} |" for row in rows)


def _format_value(value: Any) -> str:
    return f"{value:.4g}" if isinstance(value, float) else str(value)
