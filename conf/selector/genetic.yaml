# A genetic algorithm, with five-fold R² as fitness. Beside model=pls or model=svr it evolves that
# model's hyperparameters too, so that they need no search.
_target_: qspr.learn.GeneticSelector
model: null # pls or svr. null: svr beside model=svr, otherwise pls
population: 100
generations: 200
crossover: 0.5
mutation: 0.2
flip: 0.02 # the share of genes that a mutation flips
max_components: 10
