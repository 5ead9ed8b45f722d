"""Clock sync, spans, debounce, taps and holds. Time is an argument, in microseconds."""
