"""Programs that make the files in this repository. Run each from its top with `python -m scripts.NAME`."""
