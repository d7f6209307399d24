"""Best-subset search beside R's leaps (Debian: r-cran-leaps). Run: python benchmarks/subsets.py"""

import subprocess
import sys
import time

import pandas as pd
from threadpoolctl import threadpool_limits
from timing import cpu_seconds, judge

import qspr
from qspr.learn import BestSubsetRegressor, DescriptorGenerator

LEAPS = """d <- read.csv(file("stdin")); sink(stderr())
t <- system.time(leaps::regsubsets(y ~ ., d, nvmax = 6, nbest = 3, really.big = TRUE))
sink(); cat(t[["user.self"]])"""
WIDE = """import numpy as np
from qspr.learn import BestSubsetRegressor
X = np.random.default_rng(0).normal(size=(100, 2001))
BestSubsetRegressor(3).fit(X[:, 1:], X[:, 0])
print(open("/proc/self/status").read().split("VmHWM:")[1].split()[0])"""

table = qspr.featurize(None, ["experiment=octet_binaries"])
X, y = DescriptorGenerator(2).fit_transform(table.filter(like="(")), table.delta_e_ev.astype(float)

with threadpool_limits(1):
    ours = cpu_seconds(lambda: BestSubsetRegressor(6, n_jobs=1).fit(X, y))
csv = pd.DataFrame(X).assign(y=y).to_csv(index=False)
leaps = subprocess.run(["Rscript", "-e", LEAPS], input=csv, text=True, capture_output=True)
print(f"Six terms of DS1: {ours:.3f} s, and leaps {float(leaps.stdout):.1f} s")
judge("Times as fast as leaps", float(leaps.stdout) / ours, least=100)

started = time.perf_counter()
BestSubsetRegressor(8, n_jobs=2).fit(X, y)
judge("Eight terms on two threads, seconds", time.perf_counter() - started, most=60)

peak = int(subprocess.check_output([sys.executable, "-c", WIDE])) / 1024
judge("Three terms of 2,000 columns, peak MB", peak, most=500)
