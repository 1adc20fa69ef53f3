"""All reading and writing of files: taking them in, writing them safely, and keeping them in step."""
