"""How far ROC AUC, average precision and the Brier score vary from sample to sample."""
