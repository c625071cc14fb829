//! JSON-LD, Microdata, RDFa Lite and Open Graph, read into one graph.
