# RNN_DST: the textual framework alone (equation 9).
combine: rnn
sight: none
