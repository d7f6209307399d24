# Every column that preprocessing keeps goes to the model.
