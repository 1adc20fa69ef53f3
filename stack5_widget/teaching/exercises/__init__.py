"""Tasks with given answers, from the course or a teacher."""
