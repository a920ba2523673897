// What divisions.py must find.
unsigned planted_division(unsigned dividend, unsigned divisor) { return dividend / divisor; }
