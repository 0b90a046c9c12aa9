# M-RNN_DST: RNN_DST with the images' features fed to the utterance-level RNN.
combine: rnn
sight: features
