// It blocks the first paint, which the page's own script does not, so the other theme never flashes.
document.documentElement.dataset.theme = JSON.parse(localStorage.getItem('cinch.theme')) ?? 'system'
