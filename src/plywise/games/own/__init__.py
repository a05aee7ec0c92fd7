"""Games that users write with `plywise.kit`, in a file or an installed package."""
