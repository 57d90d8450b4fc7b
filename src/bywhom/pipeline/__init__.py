"""The main job, and the processes that it runs on."""
