"""The Bechdel test on a Work of any kind."""
