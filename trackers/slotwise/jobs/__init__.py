"""Jobs on Ray: preparing data, extracting features, training and tuning."""
