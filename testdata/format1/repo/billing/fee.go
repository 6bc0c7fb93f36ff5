package billing

const FeeBps = 250

func Fee(cents int) int { return (cents*FeeBps + 9999) / 10000 }

func Tax(cents int) int { return cents / 5 }
