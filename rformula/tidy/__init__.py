"""What the tidyverse verbs stand on: quoted arguments, column selection and data masks."""
