"""A methods paragraph for a paper, and its references."""

from qspr.report.findings import Findings
from qspr.report.wording import number, ratio
from qspr.validation.verdict import HONEST

_DRAGON = "Todeschini and Consonni, Molecular Descriptors for Chemoinformatics, Wiley-VCH, 2009"
_GP = "Rasmussen and Williams, Gaussian Processes for Machine Learning, MIT Press, 2006"
_XGBOOST = "Chen and Guestrin, XGBoost: A Scalable Tree Boosting System, KDD 2016"
_KANDA = (
    "Kanda, Fujii and Oguchi, Sci. Technol. Adv. Mater. 2019, doi 10.1080/14686996.2019.1697858"
)
_RDKIT = "RDKit: Open-source cheminformatics, rdkit.org"
_PARTS: dict[str, tuple[str, ...]] = {
    "rdkit": ("RDKit's 2D descriptors", _RDKIT),
    "rdkit_quick": ("RDKit's 2D descriptors without their graph indices", _RDKIT),
    "topological": ("topological descriptors", _DRAGON),
    "backbone": ("descriptors of the polymer backbone",),
    "geometric": ("3D descriptors of one conformer", _DRAGON),
    "morgan": ("Morgan count fingerprints", "Rogers and Hahn, J. Chem. Inf. Model. 2010"),
    "xtb": ("GFN2-xTB descriptors", "Bannwarth, Ehlert and Grimme, J. Chem. Theory Comput. 2019"),
    "dft": ("DFT descriptors from PySCF", "Sun et al., J. Chem. Phys. 2020"),
    "elements": ("sums and differences of element properties", _KANDA),
    "columns": ("the table's numeric columns",),
    "lidg": ("linearly independent descriptor generation", _KANDA),
    "stepwise": ("stepwise selection by partial F test",),
    "genetic": (
        "genetic selection",
        "Morishita and Kaneko, ACS Omega 2022, doi 10.1021/acsomega.1c06481",
    ),
    "gpr": ("a Gaussian process", _GP),
    "gpr_xgboost": ("a mix of a Gaussian process and XGBoost", _GP, _XGBOOST),
    "xgboost": ("XGBoost", _XGBOOST),
    "lightgbm": ("LightGBM", "Ke et al., NeurIPS 2017"),
    "random_forest": ("a random forest", "Breiman, Mach. Learn. 2001"),
    "best_subset": ("best-subset least squares", _KANDA),
    "linear": ("least-squares regression",),
    "ridge": ("ridge regression",),
    "polynomial": ("polynomial ridge regression",),
    "pls": ("partial least squares",),
    "svr": ("support-vector regression",),
    "mlp": ("a back-propagation network",),
    "tree": ("a decision tree",),
    "optuna": ("Optuna", "Akiba et al., KDD 2019"),
    "scikit-learn": ("scikit-learn", "Pedregosa et al., J. Mach. Learn. Res. 2011"),
    "conformal": (
        "conformal prediction",
        "Vovk, Gammerman and Shafer, Algorithmic Learning in a Random World, 2005",
    ),
}
_SAMPLERS = {
    "tpe": "a tree-structured Parzen estimator",
    "gp": "a Gaussian process",
    "random": "chance",
}


def methods_paragraph(findings: Findings) -> tuple[str, str]:
    references: dict[str, int] = {}

    def cited(part: str) -> str:
        words, *sources = _PARTS.get(part, (part,))
        numbers = [str(references.setdefault(source, len(references) + 1)) for source in sources]
        return f"{words} [{', '.join(numbers)}]" if numbers else words

    about, plan, dataset = findings.model.description, findings.plan, findings.dataset
    versions, recipe, trials = about.versions, about.recipe, len(findings.outcome.trials)
    rows = f"{len(dataset.used)} {'synthetic ' * bool(findings.settings.dataset.synthetic)}rows"
    sentences = [
        f"{findings.quantity} was modelled on {rows} with qspr {versions['qspr']} (Python "
        f"{versions['python']}, RDKit {versions['rdkit']}, {cited('scikit-learn')} "
        f"{versions['scikit-learn']}), with random seed {recipe.seed}.",
        f"The inputs were {', '.join(cited(part.option) for part in about.featurizers)}.",
        "The model was "
        + ", after ".join(cited(part.option) for part in (recipe.model, *recipe.selectors[::-1]))
        + ".",
    ]
    if trials > 1:
        sentences.append(
            f"It was chosen among {trials} trials of {cited('optuna')} {versions['optuna']}, "
            f"sampled by {_SAMPLERS[findings.settings.search.sampler]}, by the RMSE of "
            f"{plan.inner_count}-fold cross-validation on the training rows."
        )
    results = "; ".join(
        f"RMSE {number(scores['rmse'])} {dataset.unit}".strip()
        + f" and R² {ratio(scores['r2'])} on the {HONEST[kind]}"
        for kind, scores in findings.scores.items()
        if kind in HONEST
    )
    sentences += [
        f"Validation used {plan.describe().replace('your own', 'a given')}; imputation, scaling, "
        f"selection and tuning saw only the training rows of each split. It gave {results}.",
        f"The final model was refitted on all rows, with 95% intervals by {cited('conformal')} "
        "from out-of-sample residuals.",
    ]
    return " ".join(sentences), " ".join(f"[{at}] {text}." for text, at in references.items())
