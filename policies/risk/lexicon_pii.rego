package baton.lexicon

_pii := [
	{"words": {`
		pii, personal data, personal information, personal info, personal detail, personally identifiable,
		sensitive data, user data, user's data, customer data, customer's data, customer record, employee record,
		employee data, personnel file, hr record, payroll, salary, background check, criminal record, ssn,
		social security, national id, national insurance, government id, tax id, taxpayer id, identity document,
		identity verification, driver's license, driver's licence, driver license, driving licence, date of birth,
		birth date, birthdate, dob, maiden name, ethnicity, sexual orientation, biometric, email address,
		e-mail address, phone number, mobile number, telephone number, home address, postal address, mailing address,
		street address, billing address, customer email, customer name, customer address, location history, credit card,
		debit card, payment card, card number, card detail, card data, cardholder, cvv, cvc, bank account, bank detail,
		account number, routing number, sort code, iban, credit score, credit report, patient, ephi,
		protected health information, medical record, medical history, medical data, health record, health data,
		health information, ehr, fhir, hl7, mrn, prescription, medication, lab result, clinical note, insurance claim,
		student record, student grade, student data, student transcript, anonymize, anonymization, pseudonymize,
		pseudonymization, de-identify, deidentify, de-identification, re-identify, identifying information,
		identifiable, sensitive information, private information, private data, personal identifier,
		customer information, customer info, customer detail, employee information, member data, applicant data,
		candidate data, aadhaar, nhs number, social insurance number, medicare, medicaid, id card, national identity,
		birth certificate, immigration status, marital status, gender identity, next of kin, emergency contact,
		legal name, residential address, payslip, pay slip, pay stub, paystub, bank statement, primary account number,
		facial recognition, face recognition, voiceprint, genetic data, genetic test, medical condition, medical image,
		medical information, mental health, health insurance, health condition, emr, dicom, icd-10, snomed, loinc,
		telehealth, telemedicine, discharge summary, therapy note, vaccination, immunization, blood test, blood type,
		browsing history, location data, precise location
	`}},
	{"words": {`
		account deletion, delete their account, their data, name and address, contact detail, contact information
	`}},
	{
		"words": {`emails, addresses`},
		"near": {`
			redact, mask, scrub, leak, anonymize, customer list, all customer, all user, customer's, user's name
		`},
		"unless": {`memory, ip, template`},
	},
	{
		"words": {`nurse, doctor, physician, clinician, therapist`},
		"near": {`note, record, visit, chart, appointment`},
	},
	{"words": {"phi"}, "unless": {`golden ratio, angle, theta, euler, ssa, node, geometry, llm`}},
	{"words": {"passport"}, "unless": {`passport.js, strategy, middleware, laravel`}},
	{
		"words": {`diagnosis, diagnoses`},
		"near": {`code, icd, medical, clinical, doctor, clinic, hospital, patient`},
	},
	{
		"words": {`pan, user email, ip address, full name, geolocation, gps location`},
		"near": {`mask, redact, scrub, leak, expose, tokenize, encrypt, third party, logging, logged, erase`},
	},
]

_pii_hints := [
	{
		"words": {`
			privacy, confidential, doxx, anonymous data, anonymity, call recording, sick day, report card,
			mailing list export, photo id, proof of address, proof of identity, id scan, id document, id photo,
			lookalike audience, custom audience, device fingerprint, browser fingerprint, advertising id, idfa,
			tracking pixel, cross-site tracking, private message content, special category, next-of-kin, dependant,
			beneficiary, employment history, criminal, political opinion, union membership, real name, home location,
			live location, anonymous log, chat transcript, call transcript, tax residency, tax number, mobiles,
			cell number, cerner, care dashboard, care team, caregiver, diagnoses, my information, my data,
			their information, lab order, lab test, vaccine, diagnosis code, insurance number, insurance detail,
			insurance card, member id, policy number, claim form, hr system, hris, workday, bamboohr,
			applicant tracking, contact list, address book, user tracking
		`},
		"unless": (_cosmetic | {`link`}),
	},
	# Facts about a person, and what is done with them.
	{
		"words": {`redact, redaction, obfuscate, scrub, blur, mask, strip, hash`},
		"near": (_personal | {`face, licence plate, license plate, sensitive, personal, private, identity`}),
		"unless": {`css, input mask, bundle, url, whitespace`},
	},
	{
		"words": _personal,
		"near": {`
			leak, expose, exposure, disclose, reveal, visible to, publicly, public, third party, third-party, vendor,
			partner, advertiser, broker, sentry, mixpanel, segment, amplitude, google analytics, facebook, openai,
			plain text, plaintext, in the log, in log, from log, from the log, to the log, in the url, by mistake,
			accidentally, stranger, wrong person, wrong customer, wrong recipient
		`},
		"unless": (_cosmetic | {`memory, method, function, class, package, variable`}),
	},
	{
		"words": {`
			age, birthday, gender, religion, race, nationality, citizenship, disability, income, pregnancy, postcode,
			zip code, surname, selfie, fingerprint, licence plate, license plate, whereabouts
		`},
		"near": {`
			collect, store, ask, capture, record, save, export, upload, share, registration, signup, sign up, verify,
			keep, scan
		`},
		"unless": (_cosmetic | {`
			cache, max, condition, file, asset, build, data race, thread, goroutine, concurrent
		`}),
	},
	{
		"words": {`
			address, phone, email, name, location, gps, photo, recording, voice, contact, grade, attendance, resume, cv,
			identity, history, detail, information, info, profile
		`},
		"shape": concat("", [
			`(?i)\b(collect|stor|sav|export|shar|send|sell|track|record|upload|keep|sync|eras|purg|import|download)\w*`,
			`( \w+){0,3} (customer|user|employee|member|driver|rider|student|pupil|child|children|kid|applicant|`,
			`candidate|donor|voter|tenant|guest|visitor|subscriber|client|resident|staff|passenger|people)(s|['’]s|s['’])? `,
			`(\w+ )?(address|phone|emails|names|location|gps|photos|recordings|voice|contacts|grades|attendance|resume|cv|`,
			`identit|details|info)`,
		]),
		"unless": _cosmetic,
	},
	{
		"words": {`minor, child, children, kid, under 13, under 16, under 18, underage, pupil, guardian`},
		"near": {`parent, consent, account, age, data, photo, register, registration, school, profile, record`},
		"unless": (_cosmetic | {`
			component, node, element, process, tree, version, widget, task, class, view, page, row, route
		`}),
	},
	{
		"words": {`
			blood pressure, heart rate, glucose, insulin, allergy, symptom, dosage, dose, vitals, x-ray, mri,
			ultrasound, biopsy, pathology, radiology, oncology, menstrual, fertility, hiv, dna, genome, sick leave,
			sick note, referral letter, care plan, treatment plan, clinic, clinical, hospital, pharmacy, medical
		`},
		"near": {`
			store, record, save, upload, export, share, send, sync, import, result, reading, history, data, note, log,
			track, report, form, intake, show, view, list, alert
		`},
		"unless": (_cosmetic | {`recipe, game`}),
	},
	{
		"words": {`
			wage, compensation, pension, performance review, disciplinary, termination letter, visa status, work permit,
			right to work
		`},
		"near": {`employee, staff, worker, hr, manager, contractor, hire, export, store, upload`},
	},
	{
		"words": {`card`},
		"near": {`
			digit, last four, last 4, expiry, expiration, tokenize, visa, mastercard, amex, billing, issuer, declined,
			save for later
		`},
		"unless": (_cosmetic | {`gift, trello, kanban`}),
	},
	{
		"words": {`forget, erase, erasure, delete, remove, wipe, purge, download, export`},
		"shape": concat("", [
			`(?i)\b(everything|all|anything|what) (that )?we (hold|know|have|store|keep) (on|about)\b|\bmy (data|account)\b|`,
			`\b(their|his|her) (own )?(account|information|details)\b|\b(closed|deleted|former) (account|customer|user)s?['’]`,
		]),
	},
	{
		"words": {`id, licence, license, visa`},
		"near": {`photo of, scan of, picture of, copy of, selfie`},
		"reach": 4,
	},
	{
		"words": _people,
		"near": _particulars,
		"reach": 4,
		"unless": (_cosmetic | {`ui, component, placeholder, label, header`}),
	},
	{
		"words": {`request body, response body, payload, form data, user agent, recipient, attendee`},
		"near": {`log, logging, reveal, expose, leak, redact, scrub`},
		"reach": 4,
		"unless": (_cosmetic | {`size, debug flag, test`}),
	},
	{
		"words": {`shipping address, delivery address`},
		"near": {`store, save, collect, export, share, send, log, keep`},
	},
]

_personal := {`
	emails, user email, user name, real name, full name, last name, username, phone, address, ip, location, coordinates,
	gps, exif, birthday, contact, customer list, user list, member list, user info, user detail, user profile, resume,
	cv, private message, chat history, call recording
`}

# Whom a record is about.
_people := {`
	customer, employee, student, pupil, applicant, candidate, donor, voter, resident, passenger, subscriber, caller,
	citizen, policyholder, borrower, claimant, tenant's, driver's, user's, member's, people's, person's, child's
`}

# What it says of them.
_particulars := {`
	address, phone, birthday, age, gender, location, income, health, medical, diagnosis, absence, grade, marks,
	transcript, resume, cv, identity, bank, insurance, disability, religion, nationality, whereabouts, surname,
	signature
`}
