"""The two counts behind `hits`: of holdings, and of equities."""
