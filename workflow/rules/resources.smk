"""What jobs ask a cluster for. The figures in the rules are measured ones with room to spare."""


def growing(base, per_input_megabyte=0):
    """An amount that grows with a job's input, and doubles with each retry."""

    def amount(wildcards, input, attempt):
        extra = per_input_megabyte and per_input_megabyte * input.size_mb
        return round((base + extra) * 2 ** (attempt - 1))

    return amount
