"""The environments' kernels. They have a package to themselves, since its text keys their cache."""
