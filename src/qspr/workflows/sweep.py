"""The main job: read a table, search, validate, refit, report and register."""

import time
from dataclasses import replace
from functools import partial

from qspr.cache import Cache
from qspr.config import Config
from qspr.console import say
from qspr.data.table import Table
from qspr.inputs.dataset import load_dataset
from qspr.model.model import Description, Model
from qspr.model.storage import library_versions
from qspr.parallel import Shared
from qspr.report.findings import Findings
from qspr.report.wording import describe_dataset, describe_plan
from qspr.search.bench import Bench
from qspr.search.controls import selected_once, y_scrambling
from qspr.search.mixing import mixing_rules
from qspr.search.nested import Outcome, search_and_predict
from qspr.search.rivals import score_rivals
from qspr.search.study import Trial
from qspr.tracking.registry import champions
from qspr.tracking.runs import StudyRun, git_tags, mark_killed, open_experiment
from qspr.tracking.store import connect
from qspr.validation.scoring import score
from qspr.workflows.explain import explain
from qspr.workflows.folder import StudyFolder, fingerprint, study_name, write_json
from qspr.workflows.prepare import Prepared, prepare, wants_numbers_only, without_idle_workers
from qspr.workflows.publish import publish
from qspr.workflows.study import Study


def run_study(config: Config, table: Table, *, searching: bool) -> Study:
    settings = config.settings
    dataset = load_dataset(table, settings.dataset, numbers_only=wants_numbers_only(settings))
    name, config = study_name(config, dataset), without_idle_workers(config, dataset, searching)
    say(describe_dataset(dataset))
    client = connect(create=True)
    experiment = open_experiment(client, name, dataset.target)
    prepared = prepare(config, dataset, searching)
    folder = StudyFolder.claim(name, settings.out, fingerprint(config, prepared, searching))
    for abandoned in StudyFolder.abandoned_runs():
        mark_killed(client, abandoned)
    with folder.lock():
        if folder.summary.exists():
            say(f"This study is already finished, in {folder.path}.")
            study, champion = Study(folder.path), champions(client).get(name)
            study.summary["champion"] = study.model_uri == f"models:/{name}/{champion}"
            return study
        say(describe_plan(prepared.dataset, prepared.plan))
        if resumed := folder.recall("run_id"):
            say(f"Resuming the study in {folder.path}.")
        title = f"{'sweep' if searching else 'train'} {folder.path.name}"
        with StudyRun(client, experiment, title, resumed) as run:
            folder.remember(run_id=run.id)
            tags = {"data_hash": dataset.content_hash, "versions": library_versions()}
            run.log(params=settings.science(), tags=tags | git_tags())
            findings = _investigate(name, config, prepared, folder, run)
            summary = publish(findings, config, folder, run)
        write_json(summary, folder.summary)
        folder.fits.unlink(missing_ok=True)
    return Study(folder.path)


def _investigate(
    name: str, config: Config, prepared: Prepared, folder: StudyFolder, run: StudyRun
) -> Findings:
    settings, dataset, plan = config.settings, prepared.dataset, prepared.plan
    matrices = {label: Shared(features) for label, features in prepared.features.items()}
    bench = Bench(matrices, dataset.y, settings.pool, Cache(folder.fits), settings.search.fit_limit)
    outcome = search_and_predict(
        prepared.space,
        bench,
        dataset.inputs,
        plan,
        settings.search,
        prepared.budget,
        partial(_log_trial, run),
    )
    shared = bench, plan, settings.search, prepared.budget
    rivals = score_rivals(prepared.baselines | prepared.comparisons, *shared)
    features = prepared.features[outcome.winner.recipe.features]
    findings = Findings(
        dataset=dataset,
        plan=plan,
        outcome=outcome,
        model=_model(name, prepared, outcome),
        feature_sets=prepared.features,
        scores={
            kind: score(kind, outcome.predictions[kind], dataset.y, plan) for kind in plan.folds()
        },
        baselines={label: rivals[label].scores for label in rivals if label in prepared.baselines}
        | (mixing_rules(dataset, plan) if settings.report else {}),
        comparisons={label: rivals[label] for label in rivals if label in prepared.comparisons},
        settings=settings,
        scrambling=y_scrambling(prepared.space, *shared, settings.validation.scrambles),
        selected_once=selected_once(outcome, features, dataset.y, plan)
        if settings.report
        else None,
    )
    for label, rival in findings.comparisons.items():
        params = rival.recipe.model.params | {"model": rival.recipe.model.option}
        run.log_child(
            f"compare: {label}", time.time(), params, rival.scores, {"kind": "comparison"}
        )
    if not (settings.report and settings.explain):
        return findings
    return replace(findings, explanations=explain(findings, bench, prepared.feature_sets))


def _log_trial(run: StudyRun, trial: Trial) -> None:
    if trial.problem:
        say(f"Trial {trial.number} failed: {trial.problem[:500]}")
    # A pruned trial's score is of fewer folds, and must not rank beside the others'.
    metric = {"complete": "search.rmse", "pruned": "search.partial_rmse"}.get(trial.state)
    run.log_child(
        f"trial {trial.number:03} {trial.params['model']}",
        trial.started,
        trial.params,
        metrics={"folds": len(trial.errors)} | ({metric: trial.rmse} if metric else {}),
        tags={"state": trial.state} | ({"problem": trial.problem[:1000]} if trial.problem else {}),
        failed=trial.state == "failed",
    )


def _model(name: str, prepared: Prepared, outcome: Outcome) -> Model:
    dataset, recipe = prepared.dataset, outcome.winner.recipe
    description = Description(
        name=name,
        target=dataset.target,
        unit=dataset.unit,
        layout=dataset.inputs.layout,
        featurizers=prepared.feature_sets[recipe.features],
        recipe=recipe,
        data_hash=dataset.content_hash,
        versions=library_versions(),
    )
    return Model(description, outcome.refitted, dataset.training_table())
