"""Topic models: LDA and LSA on gensim, and PLDA."""
