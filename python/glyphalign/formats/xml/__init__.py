"""What ALTO, PAGE, hOCR and ABBYY XML share."""
