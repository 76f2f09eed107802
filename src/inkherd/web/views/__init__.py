"""One module for each part of the interface. They parse input, call the library and present."""
