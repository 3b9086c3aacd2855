"""Who a work's characters are: their aliases, whether they have a name, and their gender."""
