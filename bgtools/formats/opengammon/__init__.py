"""OpenGammon's OGXM: binary (.ogxm, .gvab), as a stream of several (.ogxms), or as JSON (.gva)."""
