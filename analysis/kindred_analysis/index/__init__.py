"""TF-IDF and LSI in segments: finds the code that is most like some other. Each use brings its own weights."""
