"""The sources of the parts lists, the guides' tables, the meshes and the README's picture."""
